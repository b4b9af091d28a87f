import { mount } from '../kit';
import { followLinks } from './address';
import { HistoryPage } from './views';

followLinks();
mount(<HistoryPage />);
